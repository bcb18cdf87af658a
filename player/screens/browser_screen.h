// Chooses a folder or a file: by browsing, or by typing, pasting or dropping its path.
#pragma once

#include "app/screen.h"

typedef struct {
    const char *title;             // translated
    const char *help;              // likewise: what kind of folder to look for
    const char *const *extensions; // of the files that are listed too, ending with NULL; or NULL
    bool needs_file;               // a folder will not do
    // Takes the choice, after which the browser pops itself; or says why not.
    bool (*choose)(App *app, void *data, const char *path, GError **error);
    void *data;
} BrowserSetup;

// What `setup` points to must outlive the screen.
Screen *browser_screen_new(App *app, const BrowserSetup *setup);

// The path meant by text as people paste it: with blanks or quotes around it, as a file://
// address, or starting with "~". A relative one starts from `folder`, or from home if that is NULL.
char *browser_path_from_text(const char *text, const char *folder);
