// Two threads in the standard library's templates, for the given seconds: deep stacks, long names.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>
#include <random>
#include <regex>
#include <sstream>
#include <thread>

namespace
{

using Index = std::map<std::string, std::vector<std::pair<int, std::string>>>;

std::string make_log(std::mt19937 &random)
{
    std::ostringstream log;
    for (int line = 0; line < 200; line++)
        log << "rank" << random() % 64 << " step=" << line << " residual=" << random() / 1e9
            << '\n';
    return log.str();
}

size_t index_log(const std::string &log)
{
    const std::regex entry(R"((rank\d+) step=(\d+) residual=([0-9.e+-]+))");
    Index index;
    for (std::sregex_iterator match(log.begin(), log.end(), entry), end; match != end; ++match)
        index[match->str(1)].emplace_back(std::stoi(match->str(2)), match->str(3));
    for (auto &rank : index)
        std::sort(rank.second.rbegin(), rank.second.rend());
    return index.size();
}

void work(unsigned seed, double seconds)
{
    std::mt19937 random(seed);
    size_t ranks = 0;
    while (std::clock() < seconds * CLOCKS_PER_SEC)
        ranks += index_log(make_log(random));
    std::printf("%zu\n", ranks);
}

} // namespace

int main(int count, char **arguments)
{
    const double seconds = count > 1 ? std::stod(arguments[1]) : 1;
    std::thread other(work, 1, seconds);
    work(2, seconds);
    other.join();
}
