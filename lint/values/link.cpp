#include "values/link.h"

#include <arpa/inet.h>

#include <array>
#include <charconv>
#include <vector>

#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// Removes the first `mark` and all after it from text, and returns what followed the mark.
std::string_view cut_tail(std::string_view& text, char mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return {};
  const std::string_view tail = text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

bool is_host_name(std::string_view host) {
  if (host.empty() || host.front() == '.' || host.front() == '-') return false;
  char before = '\0';
  for (const char c : host) {
    if (!is_alphanumeric(c) && (c == '.' ? before == '.' : c != '-' && c != '_' && is_ascii(c))) return false;
    before = c;
  }
  return true;
}

bool is_private_address(const std::string& host) {
  std::array<unsigned char, 16> bytes{};
  if (inet_pton(AF_INET, host.c_str(), bytes.data()) == 1) {
    const int first = bytes[0];
    const int second = bytes[1];
    return first == 0 || first == 10 || first == 127 || (first == 192 && second == 168) ||
           (first == 172 && second / 16 == 1) || (first == 169 && second == 254) || (first == 100 && second / 64 == 1);
  }
  // Public IPv6 addresses are those in 2000::/3.
  return inet_pton(AF_INET6, host.c_str(), bytes.data()) == 1 && bytes[0] / 32 != 1;
}

bool is_tracking(std::string_view parameter) {
  static constexpr std::array<std::string_view, 9> names{"fbclid", "gclid",   "msclkid", "igshid",  "mc_cid",
                                                         "mc_eid", "ref_src", "si",      "share_id"};
  const std::string name = lower(parameter.substr(0, parameter.find('=')));
  return name.empty() || name.starts_with("utm_") || is_among(name, names);
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == 0 || colon == std::string_view::npos || text.substr(colon, 3) != "://") return std::nullopt;
  if (text.find(' ') != std::string_view::npos) return std::nullopt;
  Url url{.scheme = text.substr(0, colon)};
  if (!std::all_of(url.scheme.begin(), url.scheme.end(), is_alphanumeric)) return std::nullopt;
  text.remove_prefix(colon + 3);
  url.fragment = cut_tail(text, '#');
  url.query = cut_tail(text, '?');
  const std::size_t slash = std::min(text.size(), text.find('/'));
  url.path = text.substr(slash);
  url.host = text.substr(0, slash);
  if (const std::size_t user = url.host.find('@'); user != std::string_view::npos) url.host.remove_prefix(user + 1);
  if (url.host.starts_with('[') && contains(url.host, "]")) {
    std::string_view after = cut_tail(url.host, ']');
    url.port = cut_tail(after, ':');
    return Url{url.scheme,  text.substr(text.find('['), url.host.size() + 1), url.port, url.path, url.query,
               url.fragment};
  }
  url.port = cut_tail(url.host, ':');
  if (!is_host_name(url.host) || (!url.port.empty() && !all_digits(url.port))) return std::nullopt;
  return url;
}

bool is_private_host(std::string_view host) {
  if (host.starts_with('[')) return is_private_address(std::string(host.substr(1, host.size() - 2)));
  if (host.ends_with('.')) host.remove_suffix(1);
  const std::size_t dot = host.rfind('.');
  if (dot == std::string_view::npos) return true;
  const std::string_view domain = host.substr(dot + 1);
  if (all_digits(domain)) return is_private_address(std::string(host));
  static constexpr std::array<std::string_view, 7> local{"localhost", "local", "localdomain", "internal",
                                                         "lan",       "home",  "corp"};
  return std::any_of(local.begin(), local.end(),
                     [&](std::string_view name) { return equal_ignoring_case(domain, name); });
}

bool is_document_id(std::string_view text) {
  static const Pattern identifier(R"((?i)(?:doi: ?)?10\.\d{4,9}/\S+|arxiv: ?\d{4}\.\d{4,5}(?:v\d+)?)");
  return identifier.matches_all_of(text);
}

std::string_view link_in(std::string_view text) {
  std::size_t at = text.starts_with("https://") ? 0 : std::min(text.find("https://"), text.find("http://"));
  if (at == std::string_view::npos || (at > 0 && is_alphanumeric(text[at - 1]))) return text;
  std::string_view link = text.substr(at);
  link = link.substr(0, link.find(' '));
  link = link.substr(0, link.find('\n'));
  if (link.size() == text.size()) return link;
  link = link.substr(0, link.find_first_of("\"<>\r\t"));
  while (contains(".,;", link.substr(link.size() - 1)) || (link.ends_with(')') && !contains(link, "("))) {
    link.remove_suffix(1);
  }
  return link;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char* digits = text.data() + at + 1;
    unsigned char byte = 0;
    const bool escape =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escape ? static_cast<char>(byte) : text[at];
    if (escape) at += 2;
  }
  return decoded;
}

std::string normal_link(std::string_view text) {
  const std::optional<Url> url = parse_url(text);
  if (!url) return std::string(text);
  std::string normal = lower(url->scheme);
  const bool usual_port = url->port.empty() || url->port == (normal == "https" ? "443" : "80");
  normal.append("://").append(lower(url->host));
  if (!usual_port) normal.append(":").append(url->port);
  normal += url->path.substr(0, url->path.find_last_not_of('/') + 1);
  char joint = '?';
  for (const std::string_view parameter : split(url->query, '&')) {
    if (is_tracking(parameter)) continue;
    normal.append(1, joint).append(parameter);
    joint = '&';
  }
  if (!url->fragment.empty()) normal.append("#").append(url->fragment);
  return normal;
}

}  // namespace benchlint
