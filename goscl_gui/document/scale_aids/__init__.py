"""What the scale editor shows and suggests: histograms, cuts, typed orders, and one scale for many columns."""
