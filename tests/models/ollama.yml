# Apart from tools.yml: beside llama.cpp, it loads that one's ggml and crashes.
channels: [conda-forge]
dependencies:
  - ollama=0.24.0=cpu*
