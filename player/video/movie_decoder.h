// The interface of the module that holds libav. Linking libav would add 40 ms to every start of
// the program, so it is loaded only when a chart or a skin first names a video.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct MovieFile MovieFile;

typedef struct {
    // Frames come at the size returned, which is at most `max_side` each way. On failure `cause`
    // is a static string.
    MovieFile *(*open)(const char *path, int max_side, int *width, int *height, const char **cause);
    void (*close)(MovieFile *file);

    // Decodes the next frame, and gives its time from the first one. False at the end.
    bool (*advance)(MovieFile *file, double *time_s);
    // Jumps to a key frame shortly before `time_s`, if there is one well ahead and it can.
    void (*skip_towards)(MovieFile *file, double time_s);
    // Converts the last frame that was decoded to RGBA rows with no gaps.
    void (*read_pixels)(MovieFile *file, void *rgba);
    // Goes back to the first frame.
    bool (*rewind)(MovieFile *file);
} MovieDecoder;
