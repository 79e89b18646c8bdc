import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { check } from '../../check/check.ts';
import { importFrom } from './testing/import-from.ts';

const sample = (name) => JSON.parse(readFileSync(`examples/import/${name}.json`, 'utf8'));
const trail = sample('cloudtrail').Records;
const activities = sample('activities').Activities;
const ACCUSED = /shown to break an invariant: at 2025-03-04T09:15:24Z user-1 lowered pool-1 4 -> 3 /;

const edited = (records, from, to) => JSON.parse(JSON.stringify(records).replaceAll(from, to));
const csvOf = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((cells) => cells.map((cell) => `"${`${cell}`.replaceAll('"', '""')}"`).join(','))
    .join('\n');
const withoutPlaces = (text) => text.replace(/file \d+, line \d+/g, '');

describe('the timeline of an outage on AWS', () => {
  it('points at the write, with its file and line, and passes over the decrement before it', async () => {
    const { said, files } = await importFrom(trail, activities);
    expect(said).toMatch(new RegExp(`${ACCUSED.source}\\(.*export-1:4\\)\\. decrements-conserved`));
    expect(said).toContain('Not in the records. Pods');
    expect(files['report.html']).toContain('<title>scalesafe: Failed');
    expect(files['incident.yaml']).toMatch(/count: 3, load: pinned[\s\S]*hold: \{ request: pool.read/);
  });

  it('holds no real name', async () => {
    const { files } = await importFrom(trail, activities);
    expect(files['timeline.jsonl'] + files['incident.yaml']).not.toMatch(/shop|111122223333|i-0a1b|export-/);
  });

  it('never reads as a pass, and is not taken for the journal of a run', async () => {
    const { files, out } = await importFrom(trail.slice(0, 2));
    expect(files['report.html']).toContain('<title>scalesafe: No verdict');
    expect(() => check([join(out, 'timeline.jsonl')])).toThrow('this is not the header of a journal');
  });

  const athenaRow = ({ eventTime, eventName, eventID, userAgent, userIdentity, requestParameters }) => ({
    ...{ eventtime: eventTime, eventname: eventName, eventid: eventID, useragent: userAgent, errorcode: '' },
    useridentity: `{type=AssumedRole, arn=${userIdentity.arn}, invokedby=null, sessioncontext={sessionissuer={arn=x}}}`,
    requestparameters: JSON.stringify(requestParameters),
  });
  it.each([
    ['reversed and doubled', [[...activities].reverse(), [...trail, ...trail].reverse(), activities]],
    [
      'from lookup-events',
      [JSON.stringify({ Events: trail.map((one) => ({ CloudTrailEvent: JSON.stringify(one) })) }), activities],
    ],
    ['from Athena', [csvOf(trail.map(athenaRow)), activities]],
  ])('is the same %s', async (_, contents) => {
    const [plain, other] = [await importFrom(trail, activities), await importFrom(...contents)];
    expect(withoutPlaces(other.files['timeline.jsonl'])).toBe(withoutPlaces(plain.files['timeline.jsonl']));
  });

  it("takes the sizes that the console's CSV lacks from the activities, or says that it lacks them", async () => {
    const csv = csvOf(
      trail.map(({ eventTime, eventName, eventID, userAgent }) => ({
        ...{ 'User name': '1741078800', 'Event time': eventTime, 'Event name': eventName, 'User agent': userAgent },
        Resources: JSON.stringify([
          { resourceType: 'AWS::AutoScaling::AutoScalingGroup', resourceName: 'shop-workers' },
        ]),
        'Event ID': eventID,
      })),
    );
    expect((await importFrom(csv, activities)).said).toMatch(ACCUSED);
    expect((await importFrom(csv)).said).toMatch(/not a pass[\s\S]*The size that 3 writes left behind/);
  });

  it.each([
    ['a person lowered the group', edited(trail, 'cluster-autoscaler/', 'aws-cli/'), activities],
    [
      "a person used the autoscaler's role",
      edited(edited(trail, 'cluster-autoscaler/', 'aws-cli/'), 'shop-scaler', 'cluster-autoscaler'),
      activities,
    ],
    [
      'the instance went to even out the zones',
      trail,
      edited(
        activities,
        '09:15:33Z an instance',
        '09:15:33Z instances were launched to balance instances in zones. An instance',
      ),
    ],
    [
      'the instance went hours later, when its protection was lifted',
      trail,
      edited(activities, '09:15:33', '12:15:33'),
    ],
    [
      'the instance went for its health',
      trail,
      edited(activities, 'a difference between desired and actual capacity, shr', 'an EC2 health check, shr'),
    ],
    ['the victim had not come up', trail, edited(edited(activities, '60001', '60004'), '09:15:12', '09:17:00')],
    ["the autoscaler's writes were refused", trail.map((one) => ({ ...one, errorCode: 'Throttling' })), activities],
    [
      'the writes were to a group of the same name in another region',
      edited(trail, 'eu-west-1', 'us-east-1'),
      activities.map((one) => ({
        ...one,
        AutoScalingGroupARN: 'arn:aws:autoscaling:eu-west-1:111122223333:autoScalingGroup:x',
      })),
    ],
  ])('accuses nobody if %s', async (_, ...contents) => {
    expect((await importFrom(...contents)).said).toContain('show no write that breaks an invariant');
  });

  it.each([
    ['a warm pool', 'Launching a new EC2 instance from warm pool: i-'],
    ['standby', 'Moving EC2 instance out of Standby: i-'],
  ])('counts an instance that comes from %s', async (_, description) => {
    const { said } = await importFrom(trail, edited(activities, 'Launching a new EC2 instance: i-', description));
    expect(said).toMatch(ACCUSED);
    expect(said).toContain('A machine launched between');
  });

  it.each([
    ['CloudTrail ends too early', trail.slice(0, 2), activities, 'Who made 2 requests that only the activities show'],
    ['the activities are of another group', trail, edited(activities, 'shop-', 'lab-'), /how many pool-\d had/],
  ])('names the gap if %s', async (_, someTrail, someActivities, gap) => {
    expect((await importFrom(someTrail, someActivities)).said).toMatch(gap);
  });

  it('knows a victim by its cause, however the activity is described', async () => {
    expect(
      (await importFrom(trail, [{ ...activities[0], Description: 'Ending' }, ...activities.slice(1)])).said,
    ).toMatch(ACCUSED);
  });

  it('does not suspect a lowering that took no instance, as when all are protected', async () => {
    expect((await importFrom(trail, activities.slice(1))).said).toMatch(/show no write.*\nNot in the records/);
  });

  it('does not claim that no pod was killed', async () => {
    const { files } = await importFrom(trail, activities);
    const [, packed = ''] = /id="run-0">([^<]+)/.exec(files['report.html'] ?? '') ?? [];
    const { damage } = JSON.parse(gunzipSync(Buffer.from(packed, 'base64')).toString());
    expect(damage).toBe('In the end 1 machine was removed. The records do not show what became of any pod.');
  });

  it('drafts a refusal from a throttled write', async () => {
    const throttled = { ...trail[2], eventID: 'other', eventTime: '2025-03-04T09:15:20Z', errorCode: 'Throttling' };
    const { files } = await importFrom([...trail, throttled], activities);
    expect(files['incident.yaml']).toContain('reject: { request: pool.lower, status: 429, times: 1');
  });

  it('says so if no event is about a pool', async () => {
    const { files, said } = await importFrom([{ ...trail[0], eventName: 'GetObject' }]);
    expect([files, said]).toEqual([{}, expect.stringContaining('No timeline')]);
  });
});
