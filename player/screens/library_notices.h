// Tells the player what the library has finished in the background.
#pragma once

#include "app/app.h"
#include "library/library.h"

// Shows one notice. A folder that was too large to install becomes a song folder here.
void library_notice_tell(App *app, Library *library, const LibraryNotice *notice);

// Takes and shows all that are waiting.
void library_notices_tell(App *app, Library *library);
