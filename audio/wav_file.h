// Finds the sound in a WAV file, however sloppy its header.
//
// Old editors wrote wrong sizes, unpadded chunks and repeated ones, and other players, which read
// only "fmt " and "data", never minded. libsndfile refuses many such files. So those two chunks
// are found here, and libsndfile is handed a clean file that holds nothing else.
#pragma once

#include "audio/decoder.h"

typedef struct {
    int tag; // of an extensible format, the one inside
    int channels, bits, block_bytes;
    int64_t rate_hz;
    int64_t true_frames; // of ADPCM, whose last block is padded; otherwise 0
    ByteStream format;   // the chunk as it was
    ByteStream payload;
} WavFile;

// False if `file` is no WAV file, or lacks either chunk. `wav` points into it.
bool wav_file_read(ByteStream file, WavFile *wav);

bool wav_file_holds_mpeg(const WavFile *wav);
bool wav_file_holds_ogg(const WavFile *wav);

// The bytes of a well-formed file with the same sound. Free with g_free().
char *wav_file_rewrite(const WavFile *wav, size_t *size);
