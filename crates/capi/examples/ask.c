/* Answers each argument, a request in JSON, with a line of JSON. The exit status is the last call's. */

#include <stdio.h>

#include "barpoint.h"

int main(int argc, char **argv) {
    char *json = NULL;
    BarpointEngine *engine = barpoint_engine_new(NULL, NULL, &json);
    if (engine == NULL) {
        fprintf(stderr, "%s\n", json);
        barpoint_string_free(json);
        return 1;
    }
    BarpointStatus status = BARPOINT_STATUS_OK;
    for (int argument = 1; argument < argc; argument++) {
        status = barpoint_call(engine, argv[argument], NULL, &json);
        puts(json);
        barpoint_string_free(json);
    }
    barpoint_engine_free(engine);
    return (int)status;
}
