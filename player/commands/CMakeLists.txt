beatfall_module(commands USES screens PACKAGES jansson)
target_compile_definitions(commands PRIVATE BEATFALL_VERSION="${PROJECT_VERSION}")
