#include "settings/language.h"

#include "base/paths.h"
#include "base/text.h"
#include "settings/setting.h"

#include <libintl.h>
#include <locale.h>

#define DOMAIN_NAME "beatfall"

const char *language_of_system(void) {
    const char *const *codes = setting_get(SETTING_DISPLAY_LANGUAGE)->choices + 1; // after "auto"
    for (const char *const *name = g_get_language_names(); *name; name++) {
        int index = text_index(*name, codes, g_strv_length((char **)codes));
        if (index >= 0)
            return codes[index];
    }
    return codes[0];
}

// gettext obeys $LANGUAGE in any locale but "C", and in newer C libraries not in "C.UTF-8" either.
// So any generated locale will do, and that one is the last resort.
static void leave_c_locale(void) {
    const char *own = setlocale(LC_MESSAGES, "");
    bool is_c = !own || g_str_equal(own, "C") || g_str_has_prefix(own, "C.");
    if (is_c && !setlocale(LC_MESSAGES, "en_US.UTF-8"))
        setlocale(LC_MESSAGES, "C.UTF-8");
}

void language_use(const char *code) {
    if (!g_str_equal(textdomain(NULL), DOMAIN_NAME)) {
        g_autofree char *folder = paths_bundled("locale");
        leave_c_locale();
        bindtextdomain(DOMAIN_NAME, folder);
        bind_textdomain_codeset(DOMAIN_NAME, "UTF-8");
    }
    g_setenv("LANGUAGE", code, TRUE);
    textdomain(DOMAIN_NAME); // which also makes gettext forget what it has looked up
}
