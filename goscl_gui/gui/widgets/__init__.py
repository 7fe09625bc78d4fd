"""Controls, dialogs and colours that several features share."""
