import XmlBuilder from 'fast-xml-builder';
import { BufferedResponse } from '../buffered.ts';
import type { Refusal } from './refusal.ts';

/** What differs between services: the encoding of replies and errors, and the error codes. */
export interface Protocol {
  /** What a request in the Query protocol gives as its `Version`. */
  version?: string;
  /** The error codes for a parameter that is wrong, and for one that is absent. */
  invalidCode: string;
  missingCode: string;
  reply(action: string, result: object | undefined, requestId: string): Response;
  refuse(refusal: Refusal, requestId: string): Response;
}

/** Errors quote their input, and XML 1.0 has no way to write most control characters. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const builder = new XmlBuilder({ ignoreAttributes: false });

function xml(document: object, status: number, requestId: string): Response {
  const headers = { 'content-type': 'text/xml', 'x-amzn-requestid': requestId };
  return new BufferedResponse(builder.build(document).replace(NOT_XML, '\ufffd'), { status, headers });
}

const json = (document: object, status: number, headers: Record<string, string>): Response =>
  new BufferedResponse(JSON.stringify(document), {
    status,
    headers: { 'content-type': 'application/json', ...headers },
  });

const EC2_NAMESPACE = { '@_xmlns': 'http://ec2.amazonaws.com/doc/2016-11-15/' };

function queryProtocol(origin: string, version: string): Protocol {
  const namespace = { '@_xmlns': `${origin}/doc/${version}/` };
  return {
    version,
    invalidCode: 'ValidationError',
    missingCode: 'ValidationError',
    reply(action, result, RequestId) {
      const body = { ...namespace, [`${action}Result`]: result, ResponseMetadata: { RequestId } };
      return xml({ [`${action}Response`]: body }, 200, RequestId);
    },
    refuse({ code, message, status }, RequestId) {
      const error = { Type: status < 500 ? 'Sender' : 'Receiver', Code: code, Message: message };
      return xml({ ErrorResponse: { ...namespace, Error: error, RequestId } }, status, RequestId);
    },
  };
}

export const AUTO_SCALING = queryProtocol('http://autoscaling.amazonaws.com', '2011-01-01');
export const IAM = queryProtocol('https://iam.amazonaws.com', '2010-05-08');

/** That of EKS, SQS, Systems Manager and the Price List. */
export const JSON_PROTOCOL: Protocol = {
  invalidCode: 'ValidationException',
  missingCode: 'ValidationException',
  reply: (_action, result, requestId) => json(result ?? {}, 200, { 'x-amzn-requestid': requestId }),
  refuse: ({ code, message, status }, requestId) =>
    json({ __type: code, message }, status, { 'x-amzn-requestid': requestId, 'x-amzn-errortype': code }),
};

export const EC2: Protocol = {
  version: '2016-11-15',
  invalidCode: 'InvalidParameterValue',
  missingCode: 'MissingParameter',
  reply: (action, result, requestId) =>
    xml({ [`${action}Response`]: { ...EC2_NAMESPACE, requestId, ...result } }, 200, requestId),
  refuse: ({ code, message, status }, RequestID) =>
    xml({ Response: { Errors: { Error: { Code: code, Message: message } }, RequestID } }, status, RequestID),
};
