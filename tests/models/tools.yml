# Real servers, ONNX Runtime, and the libraries that the adapters are held against.
channels: [conda-forge]
dependencies:
  - python=3.12
  - pip
  - pytest
  - llama.cpp=8646=cpu*
  - onnxruntime-cpp=1.24.2=*cpu
  - pytorch-cpu=2.10.0
  - torchvision=0.25.0=cpu*
  - transformers=5.17.0
  - accelerate
  - onnx
  - pillow
  - scipy
  - sentencepiece
  - pip:
      - gguf==0.19.0
      - qwen-vl-utils==0.0.14
      - onnxruntime==1.24.2
      - rapidocr==3.10.0
