#pragma once

namespace guidart::agent {

/// Every process appends a fatal signal and its stack to the file named by GUIDART_ENDINGS, because
/// a wrapper script hides how its child ended. This makes the calling one append its exit code too.
void report_exit_too();

} // namespace guidart::agent
