"""Collections of documents, and the tables of terms that are made of them."""
