"""Where tables come from and go to: files, samples, the generator and text collections."""
