#include "base/module.h"

#include "base/error.h"
#include "base/paths.h"

#include <gmodule.h>

const void *module_load(const char *name, GError **error) {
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
