// Writes a 16-bit stereo WAV file, a block at a time. A file that is there stays until it is done.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct WavWriter WavWriter;

// Refuses, before touching the file, if `frames` would not fit in the format.
WavWriter *wav_writer_open(const char *path, int rate_hz, int64_t frames, GError **error);

// False once any write has failed.
bool wav_writer_add(WavWriter *writer, const float *stereo, size_t frames);

// Completes the file and frees the writer. False if anything was not written.
bool wav_writer_close(WavWriter *writer, GError **error);
