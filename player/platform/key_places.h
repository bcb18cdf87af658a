// How the systems number a keyboard's keys. A key that is not here is left to SDL.
#pragma once

#include <SDL_scancode.h>
#include <glib.h>

#define KEY_PLACE(name) SDL_SCANCODE_##name

// The first PC keyboard's scan codes, which Linux and Windows both keep.
// clang-format off
static const SDL_Scancode PC_KEYS[] = {
    [0x01] = KEY_PLACE(ESCAPE), KEY_PLACE(1), KEY_PLACE(2), KEY_PLACE(3), KEY_PLACE(4),
    KEY_PLACE(5), KEY_PLACE(6), KEY_PLACE(7), KEY_PLACE(8), KEY_PLACE(9), KEY_PLACE(0),
    KEY_PLACE(MINUS), KEY_PLACE(EQUALS), KEY_PLACE(BACKSPACE),
    [0x0F] = KEY_PLACE(TAB), KEY_PLACE(Q), KEY_PLACE(W), KEY_PLACE(E), KEY_PLACE(R), KEY_PLACE(T),
    KEY_PLACE(Y), KEY_PLACE(U), KEY_PLACE(I), KEY_PLACE(O), KEY_PLACE(P), KEY_PLACE(LEFTBRACKET),
    KEY_PLACE(RIGHTBRACKET), KEY_PLACE(RETURN),
    [0x1D] = KEY_PLACE(LCTRL), KEY_PLACE(A), KEY_PLACE(S), KEY_PLACE(D), KEY_PLACE(F), KEY_PLACE(G),
    KEY_PLACE(H), KEY_PLACE(J), KEY_PLACE(K), KEY_PLACE(L), KEY_PLACE(SEMICOLON),
    KEY_PLACE(APOSTROPHE), KEY_PLACE(GRAVE),
    [0x2A] = KEY_PLACE(LSHIFT), KEY_PLACE(BACKSLASH), KEY_PLACE(Z), KEY_PLACE(X), KEY_PLACE(C),
    KEY_PLACE(V), KEY_PLACE(B), KEY_PLACE(N), KEY_PLACE(M), KEY_PLACE(COMMA), KEY_PLACE(PERIOD),
    KEY_PLACE(SLASH), KEY_PLACE(RSHIFT),
    [0x37] = KEY_PLACE(KP_MULTIPLY), KEY_PLACE(LALT), KEY_PLACE(SPACE), KEY_PLACE(CAPSLOCK),
    [0x3B] = KEY_PLACE(F1), KEY_PLACE(F2), KEY_PLACE(F3), KEY_PLACE(F4), KEY_PLACE(F5),
    KEY_PLACE(F6), KEY_PLACE(F7), KEY_PLACE(F8), KEY_PLACE(F9), KEY_PLACE(F10),
    [0x47] = KEY_PLACE(KP_7), KEY_PLACE(KP_8), KEY_PLACE(KP_9), KEY_PLACE(KP_MINUS),
    KEY_PLACE(KP_4), KEY_PLACE(KP_5), KEY_PLACE(KP_6), KEY_PLACE(KP_PLUS), KEY_PLACE(KP_1),
    KEY_PLACE(KP_2), KEY_PLACE(KP_3), KEY_PLACE(KP_0), KEY_PLACE(KP_PERIOD),
    [0x56] = KEY_PLACE(NONUSBACKSLASH), KEY_PLACE(F11), KEY_PLACE(F12),
};
// clang-format on

typedef enum { KEY_CODES_LINUX, KEY_CODES_WINDOWS } KeyCodes;

// Keys that came later. On Windows the high byte is the scan code's prefix.
static const struct {
    SDL_Scancode scancode;
    unsigned codes[2]; // by KeyCodes
} LATER_KEYS[] = {
    {KEY_PLACE(INTERNATIONAL1), {89, 0x73}},  {KEY_PLACE(INTERNATIONAL2), {93, 0x70}},
    {KEY_PLACE(INTERNATIONAL3), {124, 0x7D}}, {KEY_PLACE(INTERNATIONAL4), {92, 0x79}},
    {KEY_PLACE(INTERNATIONAL5), {94, 0x7B}},  {KEY_PLACE(KP_ENTER), {96, 0xE01C}},
    {KEY_PLACE(RCTRL), {97, 0xE01D}},         {KEY_PLACE(KP_DIVIDE), {98, 0xE035}},
    {KEY_PLACE(RALT), {100, 0xE038}},         {KEY_PLACE(HOME), {102, 0xE047}},
    {KEY_PLACE(UP), {103, 0xE048}},           {KEY_PLACE(PAGEUP), {104, 0xE049}},
    {KEY_PLACE(LEFT), {105, 0xE04B}},         {KEY_PLACE(RIGHT), {106, 0xE04D}},
    {KEY_PLACE(END), {107, 0xE04F}},          {KEY_PLACE(DOWN), {108, 0xE050}},
    {KEY_PLACE(PAGEDOWN), {109, 0xE051}},     {KEY_PLACE(INSERT), {110, 0xE052}},
    {KEY_PLACE(DELETE), {111, 0xE053}},       {KEY_PLACE(LGUI), {125, 0xE05B}},
    {KEY_PLACE(RGUI), {126, 0xE05C}},         {KEY_PLACE(APPLICATION), {127, 0xE05D}},
};

static inline SDL_Scancode key_place(KeyCodes system, unsigned code) {
    if (code < G_N_ELEMENTS(PC_KEYS))
        return PC_KEYS[code];
    for (size_t i = 0; i < G_N_ELEMENTS(LATER_KEYS); i++) {
        if (LATER_KEYS[i].codes[system] == code)
            return LATER_KEYS[i].scancode;
    }
    return SDL_SCANCODE_UNKNOWN;
}
