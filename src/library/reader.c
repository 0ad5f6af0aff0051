/* reader.c: the engine that reads text, with its optional models. */
#include "library/library.h"

RvReader *rv_library_open_reader(GError **error)
{
    RvOcr *ocr = rv_tesseract_new(error);
    if (!ocr)
        return NULL;
    RvReader *reader = rv_reader_new(ocr);
    /* Neither looks for its model before it is needed. */
    rv_reader_set_witness(reader, rv_witness_new());
    rv_screen_space_allow_clip();
    return reader;
}
