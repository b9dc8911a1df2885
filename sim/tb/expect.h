/* The observations: `expect` and `show`. */
#ifndef TB_EXPECT_H
#define TB_EXPECT_H

#include "tb/driver.h"

void expect_observe(Driver *driver, const Case *test, const Statement *statement);

/* Whether the case has an observation that needs EnvSetup.logs. */
bool expect_needs_logs(const Case *test);

#endif
