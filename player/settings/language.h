// The language of the screens: gettext, with the catalogues of player/translations. The command
// line never calls this, so its words, numbers and JSON are the same in every locale.
#pragma once

// The choice of display.language that is nearest to the environment's: "en" or "ja". Ask before
// the first language_use(), which changes the environment.
const char *language_of_system(void);

// From now on _() speaks `code`, whichever locales the system has generated. Make the first call
// before starting any thread.
void language_use(const char *code);
