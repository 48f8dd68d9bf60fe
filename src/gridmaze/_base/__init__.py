"""What any program needs: checking arguments, writing files, PNG, and freezing an app."""
