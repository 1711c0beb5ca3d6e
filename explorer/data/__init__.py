"""Where points and numbers come from: generators, files and typed text."""
