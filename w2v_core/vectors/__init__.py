"""The one model type, trained or pretrained, and its way in and out of files."""
