#include "bga/movie_decoder.h"

#include "base/error.h"
#include "base/io/paths.h"

#include <gmodule.h>

const MovieDecoder *movie_decoder_get(GError **error) {
    g_autofree char *path = paths_module("movie_decoder." G_MODULE_SUFFIX);
    GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    void *decoder = NULL;
    if (!module || !g_module_symbol(module, MOVIE_DECODER_SYMBOL, &decoder)) {
        error_set(error, ERROR_NOT_FOUND, "video cannot be played: %s", g_module_error());
        return NULL;
    }
    g_module_make_resident(module);
    return decoder;
}
