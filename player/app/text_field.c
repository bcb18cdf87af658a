#include "app/text_field.h"

#include "base/limits.h"

#include <SDL.h>

void text_field_start(TextField *field) {
    // Without this a composition is cut at ten Japanese letters.
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    field->is_active = true;
    SDL_StartTextInput();
}

void text_field_stop(TextField *field) {
    if (field->is_active)
        SDL_StopTextInput();
    field->is_active = false;
    g_clear_pointer(&field->composing, g_free);
}

void text_field_clear(TextField *field) {
    text_field_stop(field);
    g_clear_pointer(&field->text, g_free);
}

void text_field_place(const TextField *field, App *app, const DrawList *list, DrawRect box) {
    enum { SPAN = 100 };
    if (!field->is_active || app_is_headless(app))
        return;
    DrawPoint origin = video_canvas_point(app_video(app), list, 0, 0);
    float scale = SPAN / (video_canvas_point(app_video(app), list, SPAN, 0).x - origin.x);
    SDL_SetTextInputRect(&(SDL_Rect){(int)((box.x - origin.x) * scale),
                                     (int)((box.y - origin.y) * scale), (int)(box.w * scale),
                                     (int)(box.h * scale)});
}

char *text_field_all(const TextField *field) {
    return g_strconcat(field->text ? field->text : "", field->composing, NULL);
}

static void append(TextField *field, const char *typed) {
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    GString *text = g_string_new(field->text);
    for (const char *at = valid; *at && text->len < LIMIT_TYPED_BYTES; at = g_utf8_next_char(at))
        if (!g_unichar_iscntrl(g_utf8_get_char(at)))
            g_string_append_unichar(text, g_utf8_get_char(at));
    g_free(field->text);
    field->text = g_string_free(text, FALSE);
}

static void compose(TextField *field, const char *text) {
    g_free(field->composing);
    field->composing = text && *text ? g_utf8_make_valid(text, -1) : NULL;
}

static void erase(TextField *field, bool everything) {
    char *text = field->text;
    if (text && *text)
        *(everything ? text : g_utf8_prev_char(text + strlen(text))) = '\0';
}

static bool take_key(TextField *field, SDL_Keysym key) {
    bool with_control = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
    if (field->composing)
        return true;
    if (key.sym == SDLK_BACKSPACE) {
        erase(field, with_control);
    } else if (key.sym == SDLK_v && with_control) {
        char *pasted = SDL_GetClipboardText();
        append(field, pasted);
        SDL_free(pasted);
    }
    // A key that has a character is typing. The others have this bit set, but for these three.
    return !(key.sym & SDLK_SCANCODE_MASK) && key.sym != SDLK_RETURN && key.sym != SDLK_ESCAPE &&
           key.sym != SDLK_TAB;
}

bool text_field_handle(TextField *field, const SDL_Event *event) {
    if (!field->is_active)
        return false;
    switch (event->type) {
    case SDL_TEXTINPUT:
        compose(field, NULL);
        append(field, event->text.text);
        return true;
    case SDL_TEXTEDITING:
        compose(field, event->edit.text);
        return true;
    case SDL_TEXTEDITING_EXT:
        compose(field, event->editExt.text);
        return true;
    case SDL_KEYDOWN:
        return take_key(field, event->key.keysym);
    default:
        return false;
    }
}
