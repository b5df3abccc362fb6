"""How groups of documents differ in their words. The document is the unit of chance throughout."""
