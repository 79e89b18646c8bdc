import { z } from 'zod';
import { type Action, regionalAction, text } from '../action.ts';
import { ACCOUNT_ID, CLUSTER_NAME, IMAGE_ID, REGION, SECURITY_GROUP_ID, VPC_ID } from '../defaults.ts';
import { INSTANCE_TYPES } from '../instance-types.ts';
import { Refusal, Unmodelled } from '../refusal.ts';
import { subnetIn } from '../zones.ts';
import { deleteMessage, getQueueUrl, receiveMessage } from './sqs.ts';

// The reads of EKS, Systems Manager and the Price List that a provisioner makes when it starts.

const describeCluster = regionalAction({ name: text }, ({ name }, { zones }) => {
  if (name !== CLUSTER_NAME) throw new Refusal('ResourceNotFoundException', `No cluster found for name: ${name}.`, 404);
  return {
    cluster: {
      name,
      arn: `arn:aws:eks:${REGION}:${ACCOUNT_ID}:cluster/${name}`,
      status: 'ACTIVE',
      version: '1.34',
      // The endpoint only ends up in user data. No kubelet ever dials it.
      endpoint: `https://${name}.eks.invalid`,
      kubernetesNetworkConfig: { ipFamily: 'ipv4', serviceIpv4Cidr: '10.100.0.0/16' },
      resourcesVpcConfig: {
        vpcId: VPC_ID,
        subnetIds: zones().map(subnetIn),
        clusterSecurityGroupId: SECURITY_GROUP_ID,
      },
    },
  };
});

/** The public parameters that name the standard Amazon Linux 2023 image for EKS, which is the region's only image. */
const IMAGE_PARAMETER =
  /^\/aws\/service\/eks\/optimized-ami\/[\d.]+\/amazon-linux-2023\/x86_64\/standard\/[^/]+\/image_id$/;

const getParameter = regionalAction({ Name: text, WithDecryption: z.boolean().optional() }, ({ Name }) => {
  if (!IMAGE_PARAMETER.test(Name)) throw new Refusal('ParameterNotFound', `Parameter ${Name} not found.`);
  return { Parameter: { Name, Type: 'String', DataType: 'text', Value: IMAGE_ID, Version: 1 } };
});

/** Karpenter discards the whole price list unless it has a bare-metal type too. */
const PRODUCTS = [
  ...INSTANCE_TYPES.map(({ name, price }) => ({ name, price, tenancy: 'Shared', productFamily: 'Compute Instance' })),
  { name: 'm5.metal', price: 4.608, tenancy: 'Dedicated', productFamily: 'Compute Instance (bare metal)' },
].map(({ name, price, ...traits }) => ({
  price,
  attributes: {
    ...traits,
    instanceType: name,
    servicecode: 'AmazonEC2',
    regionCode: REGION,
    operatingSystem: 'Linux',
    preInstalledSw: 'NA',
    capacitystatus: 'Used',
    marketoption: 'OnDemand',
  },
}));

const getProducts = regionalAction(
  {
    ServiceCode: text,
    Filters: z.array(z.strictObject({ Type: z.literal('TERM_MATCH'), Field: text, Value: text })).default([]),
    FormatVersion: z.literal('aws_v1').optional(),
    MaxResults: z.int().min(1).max(100).default(100),
    NextToken: text.optional(),
  },
  ({ ServiceCode, Filters, MaxResults, NextToken }, _region, { pager }) => {
    if (ServiceCode !== 'AmazonEC2') throw new Unmodelled(`the prices of ${ServiceCode}`);
    const found = PRODUCTS.filter(({ attributes }) =>
      Filters.every(({ Field, Value }) => {
        const [, value] = Object.entries(attributes).find(([key]) => key.toLowerCase() === Field.toLowerCase()) ?? [];
        if (value === undefined) throw new Unmodelled(`filter ${Field}`);
        return value === Value;
      }),
    );
    const keyOf = ({ attributes }: (typeof PRODUCTS)[number]) => attributes.instanceType;
    const { items, token } = pager.page(found, { listing: 'products', keyOf, size: MaxResults, token: NextToken });
    const PriceList = items.map(({ price, attributes: { productFamily, ...attributes } }) => {
      const priceDimensions = { hourly: { unit: 'Hrs', pricePerUnit: { USD: price.toFixed(10) } } };
      return JSON.stringify({
        product: { productFamily, attributes },
        terms: { OnDemand: { term: { priceDimensions } } },
      });
    });
    return { FormatVersion: 'aws_v1', PriceList, NextToken: token };
  },
);

export const JSON_ACTIONS: ReadonlyMap<string, Action> = new Map([
  ['AmazonSQS.DeleteMessage', deleteMessage],
  ['AmazonSQS.GetQueueUrl', getQueueUrl],
  ['AmazonSQS.ReceiveMessage', receiveMessage],
  ['AmazonSSM.GetParameter', getParameter],
  ['AWSPriceListService.GetProducts', getProducts],
  ['DescribeCluster', describeCluster],
]);
