<gresources><gresource prefix="/"><file>weights.bin</file></gresource></gresources>
