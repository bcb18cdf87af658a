// Turns draw lists into pixels: in a window, or in memory where there is no display.
//
//     video_begin(video);
//     video_draw(video, list);
//     video_present(video);
//
// A list's canvas is scaled to fit and centred, with black beside it. Shapes, text and SVG are
// drawn at the window's own resolution. Once its glyphs and pictures have been seen, a frame
// allocates nothing. Pictures come from a Gallery (gallery.h). All of it is for the main thread.
#pragma once

#include "skin/draw_list.h"

typedef struct Video Video;

enum { VIDEO_DEFAULT_WIDTH = 1280, VIDEO_DEFAULT_HEIGHT = 720 };

typedef struct {
    bool headless;     // draws into memory, and starts none of SDL's subsystems
    int width, height; // of the window or the headless frame; 0 for the default
    bool fullscreen;
    bool vsync;
} VideoOptions;

// Opens the resizable window "Beatfall". Fails, saying so, when there is no display.
Video *video_new(const VideoOptions *options, GError **error);
// Free its galleries first.
void video_free(Video *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Video, video_free)

// Starts a black frame at the window's present size.
void video_begin(Video *video);
// Draws over the frame so far. Each list has its own canvas and clip.
void video_draw(Video *video, const DrawList *list);
// Shows the frame. With vsync this waits for the screen.
void video_present(Video *video);

// A copy of the frame so far: call it before video_present(). See picture.h to read or save it.
struct Picture *video_capture(Video *video, GError **error);
// The same, straight to a file.
bool video_save_png(Video *video, const char *path, GError **error);

// Has `on_loss` called if the display dies, in place of the program's sudden end. It is called
// from the middle of a call to SDL, so it must make none, and it must end the program.
void video_on_display_loss(Video *video, void (*on_loss)(void *data), void *data);

void video_set_fullscreen(Video *video, bool fullscreen);
bool video_is_fullscreen(const Video *video);
void video_set_vsync(Video *video, bool vsync);
// Whether video_present() really waits for the screen. If not, the caller paces its frames.
bool video_has_vsync(const Video *video);
// Of the screen that holds the window; 60 where it is not known.
int video_refresh_hz(const Video *video);
// False while the window is minimised: nothing needs drawing.
bool video_is_visible(const Video *video);
// NULL when headless.
struct SDL_Window *video_window(const Video *video);

// Where a mouse event's position lies on the canvas of `list`.
DrawPoint video_canvas_point(const Video *video, const DrawList *list, int window_x, int window_y);

// The width of one line of text, in the units of `style->size`. Font 0 is always there.
float video_text_width(Video *video, const DrawTextStyle *style, const char *utf8);
// Whether some installed font has this character: without U+3042, Japanese titles are boxes.
bool video_has_character(Video *video, gunichar character);

typedef struct {
    const char *renderer; // "opengl", "software" and so on
    int width, height;    // in pixels
    int draw_calls;
    size_t quads;
} VideoStats;

// Of the frame so far, or of the last one once it is presented.
VideoStats video_stats(const Video *video);

// For gallery.c, which keeps its pictures and fonts there.
struct Painter *video_painter(Video *video);
