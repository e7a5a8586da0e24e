"""The document being edited: operations, undo, saving and diagnostics."""
