beatfall_module(commands USES screens PACKAGES jansson)
beatfall_list_files(commands command_list.h _command)
target_compile_definitions(commands PRIVATE BEATFALL_VERSION="${PROJECT_VERSION}")
