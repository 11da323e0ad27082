"""The Streamlit host. It lays out pages and carries messages; player/ decides what they do."""
