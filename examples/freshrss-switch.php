<?php
// Moves a FreshRSS user's subscriptions. Run it as the account that FreshRSS runs as:
//   feedtrim switch manual | php freshrss-switch.php /var/www/FreshRSS USER
// The output of `feedtrim switch manual --undo` moves them back.
declare(strict_types=1);

if (($argc ?? 0) !== 3 || !is_file("$argv[1]/cli/_cli.php")) {
	fwrite(STDERR, "Usage: feedtrim switch manual | php freshrss-switch.php FRESHRSS_FOLDER USER\n");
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

/** All that a move changes. */
function settings(FreshRSS_Feed $feed): array {
	return [
		'url' => $feed->url(), 'kind' => $feed->kind(), 'httpAuth' => $feed->httpAuth(),
		'attributes' => $feed->attributes(),
	];
}

/** Whether the new address could be read. No entry turns unread for having been rewritten. */
function move(FreshRSS_FeedDAO $feeds, int $id, array $to): bool {
	$option = 'mark_updated_article_unread';
	$quietly = ['attributes' => [$option => false, 'SimplePieHash' => ''] + $to['attributes']];
	$feeds->updateFeed($id, $quietly + $to);
	[$refreshed] = FreshRSS_feed_Controller::actualizeFeedsAndCommit($id);
	$feeds->updateFeedAttribute($feeds->searchById($id), $option, $to['attributes'][$option] ?? null);
	return $refreshed > 0;
}

$ids = [];
foreach ($feeds->listFeeds() as $feed) {
	$ids[plain($feed->url())] = $feed->id();
}
$moved = $failed = 0;
foreach (file('php://stdin', FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES) as $line) {
	[$from, $to] = array_pad(preg_split('~\t| +(?=https?://)~', trim($line)), 2, '');
	if (!isset($ids[plain($from)]) || isset($ids[plain($to)])) {
		continue;	// not subscribed to, or moved already
	}
	$feed = $feeds->searchById($ids[plain($from)]);
	$before = settings($feed);
	$original = $feed->attributeArray('beforeFeedtrim');
	$isUndo = $original && plain($original['url']) === plain($to);
	// The source's login, cookies and proxy stay behind, in an attribute that an undo reads.
	$after = $isUndo ? $original : [
		'url' => htmlspecialchars($to, ENT_COMPAT), 'kind' => FreshRSS_Feed::KIND_RSS, 'httpAuth' => '',
		'attributes' => ['beforeFeedtrim' => $original ?? $before, 'curl_params' => []] + $feed->attributes(),
	];
	if (!preg_match('~^https?://~', $to)) {
		$problem = 'its new address is not a web address; set base_url';
	} elseif (!$isUndo && $feed->pathEntries() !== '') {
		$problem = 'it has an article CSS selector, which would fetch the full text again';
	} elseif (move($feeds, $feed->id(), $after) || $isUndo) {
		$moved++;
		continue;
	} else {
		$feeds->updateFeed($feed->id(), $before + ['error' => 0]);
		$problem = 'FreshRSS cannot fetch its new address; check base_url and INTERNAL_HOST_ALLOWLIST';
	}
	$failed++;
	$name = preg_replace('~[[:cntrl:]]~', ' ', htmlspecialchars_decode($feed->name()));
	fwrite(STDERR, "Not moved: $name: $problem\n");
}
invalidateHttpCache($user);
echo "Subscriptions moved in FreshRSS: $moved\n";
exit($failed ? 1 : 0);
