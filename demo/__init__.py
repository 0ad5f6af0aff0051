"""A private desktop with real applications, shared by the demo and the end-to-end tests."""
