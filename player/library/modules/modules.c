#include "library/modules/modules.h"

#include "base/error.h"
#include "base/paths.h"

#include <gmodule.h>

// A module is the file NAME.so, and exports a table called NAME.
static const void *load_module(const char *name, GError **error) {
    g_autofree char *file = g_strconcat(name, "." G_MODULE_SUFFIX, NULL);
    g_autofree char *path = paths_module(file);
    GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    void *table = NULL;
    if (module == NULL || !g_module_symbol(module, name, &table)) {
        error_set(error, ERROR_FAILED, "a part of Beatfall cannot be loaded: %s", g_module_error());
        return NULL;
    }
    g_module_make_resident(module);
    return table;
}

const DownloadModule *modules_load_download(GError **error) {
    return load_module("download_module", error);
}

const ArchiveModule *modules_load_archive(GError **error) {
    return load_module("archive_module", error);
}
