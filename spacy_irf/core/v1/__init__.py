"""What weights with version 1 features depend on. Its behaviour must never change."""
