"""From a file to documents, tokens, a vocabulary and ids on disk."""
