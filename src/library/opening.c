#include "library/library.h"

RvStore *rv_library_open_store(GError **error)
{
    g_autofree char *folder = rv_store_default_folder();
    return rv_store_open(folder, error);
}

RvReader *rv_library_open_reader(GError **error)
{
    RvOcr *ocr = rv_tesseract_new(error);
    return ocr ? rv_reader_new(ocr) : NULL;
}
