"""An MCP server, through which an assistant reads the files under one folder."""
