// What draws quads: the graphics card, or our own rasteriser where there is none.
// Both give the same picture. Every colour and texel has its alpha premultiplied, so
// that scaled edges stay clean and additive light (alpha 0) needs no blend of its own.
#pragma once

#include <SDL.h>
#include <glib.h>
#include <stdbool.h>

// Corners go round from the top left. Positions are pixels, and `tex_coord` is 0..1.
typedef struct {
    SDL_Vertex corners[4];
} Quad;

enum { RENDERER_MAX_QUADS = 16384 }; // per draw call: 16-bit indices reach 65,536 corners

// S is the quad's colour, A its alpha, D what is already there.
typedef enum {
    MIX_OVER,      // S + D(1 - A)
    MIX_SUBTRACT,  // D - S
    MIX_MULTIPLY,  // SD + D(1 - A)
    MIX_EXCLUSION, // S(1 - D) + D(1 - S): white inverts what is under it
    MIX_NEGATIVE,  // S(1 - D)
    MIX_COUNT,
} Mix;

typedef struct {
    int width, height;
    SDL_Texture *on_card; // the graphics card's copy,
    SDL_Color *pixels;    // or the rasteriser's
} Texture;

// All that one draw call's quads have in common.
typedef struct {
    Texture *texture;
    bool smooth; // bilinear, not nearest
    Mix mix;
    SDL_Rect scissor;
} DrawState;

typedef struct Renderer Renderer;
struct Renderer {
    const char *name;
    int max_texture_side;

    // Starts a black frame, and gives its size in pixels.
    SDL_Point (*begin)(Renderer *renderer);
    void (*draw)(Renderer *renderer, const DrawState *state, const Quad *quads, size_t count);
    // Copies the frame so far, which has this size. Its alpha means nothing.
    bool (*read)(Renderer *renderer, SDL_Point size, void *rgba);
    void (*present)(Renderer *renderer);
    bool (*set_vsync)(Renderer *renderer, bool vsync); // NULL if it cannot wait for the screen

    // Finishes a texture that has its size. Its content is undefined until it is written.
    bool (*create)(Renderer *renderer, Texture *texture);
    void (*write)(Texture *texture, SDL_Rect area, const void *rgba, int pitch_bytes);
    void (*free)(Renderer *renderer);
};

// NULL where there is no accelerated renderer with the blends that we need.
Renderer *renderer_new_accelerated(SDL_Window *window);

// Draws into `window`, or, when that is NULL, into memory of the given size.
Renderer *renderer_new_software(SDL_Window *window, SDL_Point size);

// NULL when the renderer cannot hold it. Free every texture before its renderer.
Texture *texture_new(Renderer *renderer, int width, int height);
void texture_free(Texture *texture);
