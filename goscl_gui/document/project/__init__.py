"""The project file, and the copies that outlive a crash."""
