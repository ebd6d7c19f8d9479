#include "guidart/report/mail.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"

#include <curl/curl.h>
#include <fmt/chrono.h>
#include <openssl/evp.h>
#include <random>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr long mail_deadline_seconds = 120;
// An encoded word may have 75 characters.
constexpr std::size_t bytes_of_a_word = 39;

using Lines = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

Lines lines_of(const std::vector<std::string>& texts) {
  curl_slist* lines = nullptr;
  for (const std::string& text : texts) {
    lines = curl_slist_append(lines, text.c_str());
  }
  return {lines, curl_slist_free_all};
}

/// As RFC 2047 has it. So no text of the application's can end the header, or start another.
std::string encoded_words(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    std::size_t size = std::min(text.size(), bytes_of_a_word);
    while (size > 1 && size < text.size() &&
           (static_cast<unsigned char>(text[size]) & 0xc0U) == 0x80U) {
      --size;
    }
    std::array<unsigned char, 2 * bytes_of_a_word> word{};
    EVP_EncodeBlock(word.data(), reinterpret_cast<const unsigned char*>(text.data()),
                    static_cast<int>(size));
    words.push_back(fmt::format("=?UTF-8?B?{}?=", reinterpret_cast<const char*>(word.data())));
    text.remove_prefix(size);
  }
  return join(words, "\r\n ");
}

Lines headers_of(const MailSettings& settings, const Letter& letter) {
  const std::time_t now = std::time(nullptr);
  return lines_of({fmt::format("Date: {:%a, %d %b %Y %H:%M:%S} +0000", fmt::gmtime(now)),
                   fmt::format("Message-ID: <{}.{}{}>", now, std::random_device()(),
                               settings.from.substr(settings.from.find('@'))),
                   "From: guidart <" + settings.from + ">", "To: " + join(settings.to, ",\r\n "),
                   "Subject: " + encoded_words(letter.subject), "Auto-Submitted: auto-generated",
                   "Content-Type: multipart/alternative"});
}

bool may_go_unencrypted(const MailSettings& settings) {
  return settings.user.empty() && settings.authority.empty() &&
         RE2::FullMatch(settings.server, R"(smtp://(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?/?)");
}

} // namespace

void send_mail(const MailSettings& settings, const Letter& letter) {
  const char* password = std::getenv(password_variable);
  if (!settings.user.empty() && password == nullptr) {
    throw ToolError(ExitStatus::cannot_test,
                    fmt::format("the mail was not sent: {} is not set", password_variable),
                    "Put the password of " + settings.user + " into it.");
  }
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(),
                                                                  curl_easy_cleanup);
  CURL* curl = owner.get();
  const std::unique_ptr<curl_mime, decltype(&curl_mime_free)> content(curl_mime_init(curl),
                                                                      curl_mime_free);
  for (const auto& [type, body] : {std::pair("text/plain; charset=utf-8", &letter.text),
                                   {"text/html; charset=utf-8", &letter.html}}) {
    curl_mimepart* part = curl_mime_addpart(content.get());
    curl_mime_data(part, replaced(*body, "\n", "\r\n").c_str(), CURL_ZERO_TERMINATED);
    curl_mime_type(part, type);
    curl_mime_encoder(part, "quoted-printable");
  }
  const Lines recipients = lines_of(settings.to);
  const Lines headers = headers_of(settings, letter);
  std::array<char, CURL_ERROR_SIZE> detail{};
  curl_easy_setopt(curl, CURLOPT_URL, settings.server.c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(
      curl, CURLOPT_USE_SSL,
      static_cast<long>(may_go_unencrypted(settings) ? CURLUSESSL_NONE : CURLUSESSL_ALL));
  if (!settings.authority.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, settings.authority.c_str());
  }
  if (!settings.user.empty()) {
    curl_easy_setopt(curl, CURLOPT_USERNAME, settings.user.c_str());
    curl_easy_setopt(curl, CURLOPT_PASSWORD, password);
  }
  curl_easy_setopt(curl, CURLOPT_MAIL_FROM, settings.from.c_str());
  curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients.get());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_MIMEPOST, content.get());
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, mail_deadline_seconds);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) {
    throw ToolError(ExitStatus::cannot_test,
                    fmt::format("the mail was not sent: {}",
                                detail[0] != '\0' ? detail.data() : curl_easy_strerror(code)),
                    "Check `server`, `user` and `authority` under [mail]. The results are stored.");
  }
}

} // namespace guidart
