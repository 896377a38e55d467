"""One folder for each thing that a user would name. One feature uses another only through its package."""
