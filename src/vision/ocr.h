/* ocr.h: the engine that turns a picture of one line into words. */
#pragma once

#include "base/base.h"

/* Dark ink on white, one byte a pixel. */
typedef struct {
    int width, height;
    guint8 pixels[];
} RvGreyImage;

typedef enum { RV_LANGUAGE_FRENCH, RV_LANGUAGE_ENGLISH, RV_LANGUAGE_COUNT } RvLanguage;

typedef struct {
    char *text;
    char *folded;    /* filled in by the reader */
    int left, right; /* columns */
    int confidence;  /* 0 to 100 */
} RvWord;

enum {
    RV_SURE_CONFIDENCE = 88,  /* a word with one wrong letter scores less */
    RV_LEAST_CONFIDENCE = 60, /* icons, ticks and texture read as letters below this */
};

/* An empty GArray of RvWord that frees their texts. */
GArray *rv_words_new(void);

typedef struct RvOcr RvOcr;
struct RvOcr {
    /* Returns a GArray of RvWord. Up to `threads` threads call it at once. */
    GArray *(*read)(RvOcr *ocr, const RvGreyImage *line, RvLanguage language);
    void (*destroy)(RvOcr *ocr);
    int threads;
};

RvOcr *rv_tesseract_new(GError **error);
