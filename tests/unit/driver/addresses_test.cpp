#include "guidart/driver/cdp/address.h"
#include "guidart/driver/cdp/policy.h"
#include "guidart/driver/cdp/scrubber.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace guidart {
namespace {

using Ruling = Policy::Ruling;

TEST(Addresses, AreReadAsABrowserReadsThem) {
  EXPECT_EQ(Address("HTTPS://Example.com:443?q").origin(), "https://example.com");
  EXPECT_EQ(Address("ws://[::1]:8080/feed#x").origin(), "http://[::1]:8080");
  EXPECT_EQ(Address("http://localhost:1@example.com/").host, "example.com");
  EXPECT_EQ(Address("mailto:ann@example.com").scheme, "");
}

TEST(Addresses, OfLikePagesHaveOneRoute) {
  EXPECT_EQ(route_of("./item/12?sort=up#top"), "/item/*");
  EXPECT_EQ(route_of("./v2/user/9f3c2a7e-11/index.html"), "/v2/user/*/");
  EXPECT_EQ(route_of("./?page=about&session=x"), "/?page=about");
  EXPECT_EQ(route_of("./#/todo/7"), "/#/todo/*");
}

RC_GTEST_PROP(Addresses, Base64GivesTheBytesBack, (const std::string& bytes)) {
  RC_ASSERT(from_base64(to_base64(bytes)) == bytes);
}

TEST(Scrubbing, LeavesNothingOfWhereABuildIsServed) {
  const Scrubber scrub("http://localhost:3000/v2/", {});
  EXPECT_EQ(scrub("http://localhost:3000/v2/a and http://localhost:3000/b"), "./a and /b");
  EXPECT_EQ(scrub("http://localhost:30001/"), "http://localhost:30001/");
}

TEST(Scrubbing, HidesASecretInEachSpelling) {
  const Scrubber scrub("http://localhost/", {{"KEY", "a b&\"é"}});
  for (const char* spelling : {"a b&\"é", "a%20b%26%22%C3%A9", "a+b%26%22%C3%A9", "a b&\\\"é"}) {
    EXPECT_EQ(scrub(std::string("<") + spelling + ">"), "<${KEY}>");
  }
}

Ruling ruling(const WebSettings& settings, const std::string& method, const std::string& url,
              int own_port = 0) {
  const WebApp app{
      .starts = {{"", {.url = "http://localhost:3000/"}}}, .port = own_port, .settings = settings};
  return Policy(app).rule_on(method, url, method + " " + route_of(Address(url).rest), true);
}

TEST(Policy, LetsOnlyReadsReachARunningServer) {
  EXPECT_EQ(ruling({}, "GET", "http://localhost:3000/deleted-items"), Ruling::allowed);
  EXPECT_EQ(ruling({}, "GET", "http://localhost:3000/items/7/delete"), Ruling::write);
  EXPECT_EQ(ruling({}, "PROPPATCH", "http://localhost:3000/"), Ruling::write);
  EXPECT_EQ(ruling({}, "GET", "http://localhost:3001/"), Ruling::other_origin);
  EXPECT_EQ(ruling({}, "DELETE", "http://localhost:3000/", 3000), Ruling::allowed);
}

TEST(Policy, AllowsNoMoreThanIsListed) {
  const WebSettings settings{.allow_origins = {"https://*.example.com"},
                             .allow_writes = {"POST /login"}};
  EXPECT_EQ(ruling(settings, "POST", "http://localhost:3000/login"), Ruling::allowed);
  EXPECT_EQ(ruling(settings, "PUT", "http://localhost:3000/a?b=POST /login"), Ruling::write);
  EXPECT_EQ(ruling(settings, "GET", "https://cdn.example.com/"), Ruling::allowed);
  EXPECT_EQ(ruling(settings, "PUT", "https://cdn.example.com/"), Ruling::write);
  EXPECT_EQ(ruling(settings, "GET", "https://cdn.example.com.example.org/"), Ruling::other_origin);
}

} // namespace
} // namespace guidart
