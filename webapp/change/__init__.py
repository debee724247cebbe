"""The form that changes a run."""
