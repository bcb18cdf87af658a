#include "settings/language.h"

#include "base/paths.h"
#include "base/text.h"
#include "platform/platform.h"
#include "settings/setting.h"

#include <libintl.h>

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

void language_use(const char *code) {
    if (!g_str_equal(textdomain(NULL), DOMAIN_NAME)) {
        g_autofree char *folder = paths_bundled("locale");
        platform_allow_translation();
        bindtextdomain(DOMAIN_NAME, folder);
        bind_textdomain_codeset(DOMAIN_NAME, "UTF-8");
    }
    g_setenv("LANGUAGE", code, TRUE);
    textdomain(DOMAIN_NAME); // which also makes gettext forget what it has looked up
}
