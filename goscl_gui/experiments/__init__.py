"""The experiments of the GOSCL and LOA papers."""
