"""Opening, generating and exporting tables."""
