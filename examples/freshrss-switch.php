<?php
// Moves a FreshRSS user's subscriptions. Run it as the account that FreshRSS runs as:
//   feedtrim switch manual | php freshrss-switch.php /var/www/FreshRSS USER
// The output of `feedtrim switch manual --undo` moves them back.
// To let excerpts replace stored articles, give --cut-all to both commands.
declare(strict_types=1);

define('CUT_ALL', ($argv[3] ?? '') === '--cut-all');
if (($argc ?? 0) !== 3 + (int)CUT_ALL || !is_file("$argv[1]/cli/_cli.php")) {
	fwrite(STDERR, "Usage: php freshrss-switch.php FRESHRSS_FOLDER USER [--cut-all] < LIST\n");
	exit(2);
}
require "$argv[1]/cli/_cli.php";
$user = cliInitUser($argv[2]);
$feeds = FreshRSS_Factory::createFeedDao();

/** FreshRSS stores addresses HTML-escaped, and perhaps with a login or #force_feed. */
function plain(string $url): string {
	$url = htmlspecialchars_decode($url, ENT_QUOTES);
	return rawurldecode(preg_replace(['~(?<=://)[^/?#]*@~', '~#.*~'], '', $url));
}

function put(FreshRSS_FeedDAO $feeds, int $id, array $place): void {
	$attributes = $place['attributes'] + $feeds->searchById($id)->attributes();
	$attributes = array_filter($attributes, fn($value) => $value !== null);
	$feeds->updateFeed($id, ['attributes' => $attributes] + $place) or fail('Cannot save');
}

function words(FreshRSS_Entry $entry): int {
	return count(preg_split('~\s+~', strip_tags($entry->content(false))));
}

/** Why the subscription should not be moved to $url, if there is a reason. */
function obstacle(FreshRSS_Feed $feed, string $url): ?string {
	if ($feed->pathEntries() !== '') {
		return 'its article CSS selector would fetch the full text again';
	}
	$entries = FreshRSS_Factory::createEntryDao();
	try {
		$new = new FreshRSS_Feed($url);
		$new->_attribute('unicityCriteria', $feed->attributeString('unicityCriteria'));
		$new->clearCache();
		$loaded = [];
		foreach ($new->loadEntries($new->load(false, true)) as $entry) {
			$loaded[$entry->guid()] ??= $entry;	// of two with one id, FreshRSS keeps the first
		}
		foreach ($loaded as $entry) {
			$stored = $entries->searchByGuid($feed->id(), $entry->guid());
			if (!CUT_ALL && $stored && words($entry) + 10 < words($stored) * 0.9) {
				return 'a stored article would lose text; repeat switch manual with --undo and then without, ' .
					'and give feedtrim any cookie that the feed needs';
			}
		}
	} catch (FreshRSS_Feed_Exception | FreshRSS_BadUrl_Exception) {
		return 'FreshRSS cannot fetch its new address; check base_url and INTERNAL_HOST_ALLOWLIST';
	}
	return null;
}

/** Returns why the subscription stays, or null once it has moved. */
function move(FreshRSS_FeedDAO $feeds, FreshRSS_Feed $feed, string $to): ?string {
	// The source's login, and the headers and proxy in curl_params, are set aside for an undo.
	$original = $feed->attributeArray('beforeFeedtrim') ?? [
		'url' => $feed->url(), 'kind' => $feed->kind(), 'httpAuth' => $feed->httpAuth(),
		'attributes' => ['curl_params' => $feed->attributeArray('curl_params'), 'beforeFeedtrim' => null],
	];
	$place = plain($original['url']) === plain($to) ? $original : [
		'url' => htmlspecialchars($to, ENT_COMPAT), 'kind' => FreshRSS_Feed::KIND_RSS, 'httpAuth' => '',
		'attributes' => ['curl_params' => null, 'beforeFeedtrim' => $original],
	];
	if ($place !== $original && $problem = obstacle($feed, $place['url'])) {
		return $problem;
	}
	// The first refresh marks no entry unread for being spelled differently at the new address.
	$option = 'mark_updated_article_unread';
	$place['attributes'] += [$option => false, 'SimplePieHash' => null];
	put($feeds, $feed->id(), $place);
	FreshRSS_feed_Controller::actualizeFeedsAndCommit($feed->id());
	put($feeds, $feed->id(), ['attributes' => [$option => $feed->attributeBoolean($option)]]);
	return null;
}

$subscriptions = [];
foreach ($feeds->listFeeds() as $feed) {
	$subscriptions[plain($feed->url())] = $feed;
}
$counts = ['moved' => 0, 'already there' => 0, 'not subscribed to' => 0, 'failed' => 0];
foreach (file('php://stdin', FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES) as $line) {
	if (!preg_match('~^([a-z]+://[^\t]+)\t(\S[^\t\r]*)~', $line, $pair)) {
		fail('Expected an old address, a tab and a new one, from feedtrim switch manual', 2);
	}
	[, $from, $to] = $pair;
	if (isset($subscriptions[plain($to)])) {
		$counts['already there']++;
	} elseif (!$feed = $subscriptions[plain($from)] ?? null) {
		$counts['not subscribed to']++;
	} elseif ($problem = move($feeds, $feed, $to)) {
		$counts['failed']++;
		$name = preg_replace('~[[:cntrl:]]~', ' ', htmlspecialchars_decode($feed->name()));
		fwrite(STDERR, "Not moved: $name: $problem\n");
	} else {
		$counts['moved']++;
	}
}
invalidateHttpCache($user);
echo 'FreshRSS: ', implode(', ', array_map(fn($n, $what) => "$n $what", $counts, array_keys($counts))), "\n";
exit($counts['failed'] ? 1 : 0);
