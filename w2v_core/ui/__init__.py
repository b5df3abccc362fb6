"""Widgets and figures that pages share. The only package that imports Streamlit."""
