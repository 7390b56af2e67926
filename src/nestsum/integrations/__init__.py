"""nestsum inside other programs: LangChain, LlamaIndex and any MCP client. Each needs its extra."""
