"""Files whose columns have types: Parquet, Arrow, JSON, SPSS, Stata and SAS."""
