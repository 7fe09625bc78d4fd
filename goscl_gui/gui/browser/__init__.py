"""Finding, narrowing and inspecting concepts."""
