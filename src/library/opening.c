#include "library/library.h"

RvReader *rv_library_open_reader(GError **error)
{
    RvOcr *ocr = rv_tesseract_new(error);
    return ocr ? rv_reader_new(ocr) : NULL;
}
