#include "video/video.h"

#include "base/error.h"
#include "platform/platform.h"
#include "video/painter.h"
#include "video/window.h"

#include <SDL_image.h>

enum { USUAL_REFRESH_HZ = 60 };

struct Video {
    SDL_Window *window; // NULL when headless
    Renderer *renderer;
    Painter *painter;
    bool vsync;
    PlatformDisplayLoss loss;
};

Video *video_new(const VideoOptions *options, GError **error) {
    SDL_Point size = {options->width > 0 ? options->width : VIDEO_DEFAULT_WIDTH,
                      options->height > 0 ? options->height : VIDEO_DEFAULT_HEIGHT};
    SDL_Window *window = options->headless ? NULL : window_open(size, options->fullscreen, error);
    if (!options->headless && !window)
        return NULL;
    IMG_Init(IMG_INIT_JPG); // now, for it is not safe on the threads that decode

    Video *video = g_new0(Video, 1);
    video->window = window;
    video->renderer = window ? renderer_new_accelerated(window) : NULL;
    if (!video->renderer)
        video->renderer = renderer_new_software(window, size);
    video->painter = painter_new(video->renderer);
    video_set_vsync(video, options->vsync);
    if (window) // only now: choosing a renderer may make the window again
        window_show(window);
    return video;
}

void video_free(Video *video) {
    if (!video)
        return;
    painter_free(video->painter);
    video->renderer->free(video->renderer);
    if (video->window)
        window_close(video->window);
    g_free(video);
}

void video_begin(Video *video) {
    painter_begin(video->painter, video->renderer->begin(video->renderer));
}

void video_draw(Video *video, const DrawList *list) {
    painter_paint(video->painter, list);
}

void video_present(Video *video) {
    video->renderer->present(video->renderer);
}

Picture *video_capture(Video *video, GError **error) {
    SDL_Point size = video->painter->frame_size;
    g_autoptr(Picture) frame = picture_new(size.x, size.y);
    if (!frame || !video->renderer->read(video->renderer, size, frame->pixels)) {
        error_set(error, ERROR_FAILED, "cannot read the frame");
        return NULL;
    }
    for (size_t i = 0; i < (size_t)size.x * size.y; i++)
        frame->pixels[i].a = 255;
    return g_steal_pointer(&frame);
}

bool video_save_png(Video *video, const char *path, GError **error) {
    g_autoptr(Picture) frame = video_capture(video, error);
    return frame && picture_save_png(frame, path, error);
}

void video_on_display_loss(Video *video, void (*on_loss)(void *data), void *data) {
    video->loss = (PlatformDisplayLoss){on_loss, data};
    if (video->window)
        platform_watch_display(video->window, &video->loss);
}

void video_set_fullscreen(Video *video, bool fullscreen) {
    if (video->window)
        SDL_SetWindowFullscreen(video->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static bool has_window_flag(const Video *video, uint32_t flag) {
    return video->window && (SDL_GetWindowFlags(video->window) & flag);
}

bool video_is_fullscreen(const Video *video) {
    return has_window_flag(video, SDL_WINDOW_FULLSCREEN);
}

bool video_is_visible(const Video *video) {
    return !has_window_flag(video, SDL_WINDOW_MINIMIZED);
}

void video_set_vsync(Video *video, bool vsync) {
    Renderer *renderer = video->renderer;
    video->vsync = renderer->set_vsync && renderer->set_vsync(renderer, vsync) && vsync;
}

bool video_has_vsync(const Video *video) {
    return video->vsync;
}

int video_refresh_hz(const Video *video) {
    SDL_DisplayMode mode = {0};
    if (video->window)
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(video->window), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_HZ;
}

SDL_Window *video_window(const Video *video) {
    return video->window;
}

Painter *video_painter(Video *video) {
    return video->painter;
}

DrawPoint video_canvas_point(const Video *video, const DrawList *list, int window_x, int window_y) {
    SDL_Point size = video->painter->frame_size;
    if (video->window) // in the mouse's units, which on a dense screen are not pixels
        SDL_GetWindowSize(video->window, &size.x, &size.y);
    Viewport viewport = viewport_fit(size, list->width, list->height);
    if (!(viewport.scale > 0))
        return (DrawPoint){0};
    return (DrawPoint){(float)(window_x - viewport.pixels.x) / viewport.scale,
                       (float)(window_y - viewport.pixels.y) / viewport.scale};
}

float video_text_width(Video *video, const DrawTextStyle *style, const char *utf8) {
    if (!(style->size > 0))
        return 0;
    TextCursor cursor = {.font = painter_font(video->painter, style),
                         .text = utf8,
                         .end = utf8 + strlen(utf8),
                         .spacing = style->spacing / style->size};
    return text_cursor_width(cursor) * style->size;
}

bool video_has_character(Video *video, gunichar character) {
    return font_has(painter_font(video->painter, &(DrawTextStyle){0}), character);
}

VideoStats video_stats(const Video *video) {
    const Painter *painter = video->painter;
    return (VideoStats){.renderer = video->renderer->name,
                        .width = painter->frame_size.x,
                        .height = painter->frame_size.y,
                        .draw_calls = painter->batch->draw_calls,
                        .quads = painter->batch->quads_drawn};
}
