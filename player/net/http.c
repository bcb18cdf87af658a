#include "net/http.h"

#include "base/error.h"
#include "base/module.h"
#include "net/http_module.h"

bool http_get(HttpRequest *request, GError **error) {
    const HttpModule *module = module_load("http_module", error);
    if (module == NULL)
        return false;
    g_autofree char *cause = module->get(request);
    return cause == NULL || error_set(error, ERROR_FAILED, "%s", cause);
}
